add_folder(survey USES project PRIVATE process fit)
