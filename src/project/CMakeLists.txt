add_folder(project USES radargram)
