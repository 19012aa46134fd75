add_folder(project USES radargram PRIVATE stb)
