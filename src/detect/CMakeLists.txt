add_folder(detect USES radargram project)
