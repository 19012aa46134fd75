# Cuts Inter and the Lucide icons down to what the page shows, for kit/fonts.cpp to embed.
set(packages ${PROJECT_SOURCE_DIR}/node_modules)
set(font_files)

function(subset_font name source unicodes)
  add_custom_command(
    OUTPUT ${name}.ttf
    COMMAND pyftsubset ${source} --unicodes=${unicodes} --layout-features= --no-hinting --flavor=none
            --output-file=${name}.ttf
    DEPENDS ${source}
    VERBATIM)
  set(font_files ${font_files} ${CMAKE_CURRENT_BINARY_DIR}/${name}.ttf PARENT_SCOPE)
endfunction()

# Latin, Greek, Cyrillic and Vietnamese, with punctuation, arrows and mathematical signs.
set(letters 20-17F,1A0-1B0,218-21B,384-3CE,400-45F,490-491,1EA0-1EF9,2010-2033,20AC,2190-2193,2212-2265,FFFD)
subset_font(regular ${packages}/inter-ui/web/Inter-Regular.woff2 ${letters})
subset_font(bold ${packages}/inter-ui/web/Inter-SemiBold.woff2 ${letters})

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS icons.txt)
file(STRINGS icons.txt icon_names)
file(READ ${packages}/lucide-static/font/codepoints.json codepoints)
foreach(icon ${icon_names})
  if(NOT codepoints MATCHES "\"${icon}\": ([0-9]+)")
    message(FATAL_ERROR "icons.txt: Lucide has no icon named ${icon}")
  endif()
  math(EXPR code ${CMAKE_MATCH_1} OUTPUT_FORMAT HEXADECIMAL)
  string(APPEND icon_unicodes "${code},")
  string(APPEND icon_table "{\"${icon}\", ${code}},\n")
endforeach()
file(CONFIGURE OUTPUT icon_codes.inc CONTENT "${icon_table}")
subset_font(icons ${packages}/lucide-static/font/lucide.ttf ${icon_unicodes})
