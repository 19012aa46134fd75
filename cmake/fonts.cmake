# Cuts a font down to some letters, as <name>.ttf in the current build folder, and adds that to `font_files`.
function(subset_font name source unicodes)
  add_custom_command(
    OUTPUT ${name}.ttf
    COMMAND pyftsubset ${source} --unicodes=${unicodes} --layout-features= --no-hinting --flavor=none
            --output-file=${name}.ttf
    DEPENDS ${source}
    VERBATIM)
  set(font_files ${font_files} ${CMAKE_CURRENT_BINARY_DIR}/${name}.ttf PARENT_SCOPE)
endfunction()

set(packages ${PROJECT_SOURCE_DIR}/node_modules)
# Latin, Greek, Cyrillic and Vietnamese, with punctuation, arrows and mathematical signs.
set(letters 20-17F,1A0-1B0,218-21B,384-3CE,400-45F,490-491,1EA0-1EF9,2010-2033,20AC,2190-2193,2212-2265,FFFD)
