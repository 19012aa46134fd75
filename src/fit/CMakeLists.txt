add_folder(fit USES radargram project simulate)
