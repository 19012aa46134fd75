add_folder(formats USES project PRIVATE pugixml stb)
