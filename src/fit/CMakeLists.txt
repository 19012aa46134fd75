add_folder(fit USES radargram)
