add_folder(radargram)
