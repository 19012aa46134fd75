add_folder(survey USES project)
