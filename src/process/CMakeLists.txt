add_folder(process USES project)
target_include_directories(process SYSTEM PRIVATE ${kissfft_SOURCE_DIR})
# Lanes are wider than some processors' registers; they never cross into code built with other options.
target_compile_options(process PRIVATE -Wno-psabi)
