# Libraries compiled from source. Header-only ones come from the toolchain's prefix.
include(FetchContent)

# After the system's own folders, so that the prefix's native headers never shadow Emscripten's.
add_compile_options("SHELL:-idirafter ${ROOTECHO_TOOLCHAIN}/env/include"
                    "SHELL:-idirafter ${ROOTECHO_TOOLCHAIN}/env/include/eigen3")

# Sets <name>_SOURCE_DIR to Debian's copy where ./run has fetched one, and to a download otherwise.
macro(fetch_source name debian_package url)
  if(EXISTS ${ROOTECHO_TOOLCHAIN}/sources/${debian_package})
    string(TOUPPER ${name} upper_name)
    set(FETCHCONTENT_SOURCE_DIR_${upper_name} ${ROOTECHO_TOOLCHAIN}/sources/${debian_package})
  endif()
  FetchContent_Declare(${name} URL ${url} SOURCE_SUBDIR no-cmake)
  FetchContent_MakeAvailable(${name})
endmacro()

fetch_source(imgui imgui https://github.com/ocornut/imgui/archive/refs/tags/v1.92.2b.tar.gz)
fetch_source(stb libstb https://github.com/nothings/stb/archive/5c20573.tar.gz)
fetch_source(pugixml pugixml https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz)
fetch_source(kissfft kissfft https://github.com/mborgerding/kissfft/archive/refs/tags/131.1.0.tar.gz)
fetch_source(qrcodegen qr-code-generator https://github.com/nayuki/QR-Code-generator/archive/refs/tags/v1.8.0.tar.gz)

add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE ${stb_SOURCE_DIR})

add_library(pugixml STATIC EXCLUDE_FROM_ALL ${pugixml_SOURCE_DIR}/src/pugixml.cpp)
target_include_directories(pugixml SYSTEM PUBLIC ${pugixml_SOURCE_DIR}/src)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH)
