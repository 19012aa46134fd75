add_folder(simulate USES project PRIVATE process)
