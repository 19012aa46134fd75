add_folder(detect USES radargram project process simulate fit)
# Methods register themselves, so whatever uses this library must take all of it.
set_target_properties(detect PROPERTIES INTERFACE_LINK_LIBRARIES_DIRECT "$<LINK_LIBRARY:WHOLE_ARCHIVE,detect>")
