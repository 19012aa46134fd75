add_folder(report USES project)
