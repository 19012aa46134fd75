add_folder(simulate USES project)
