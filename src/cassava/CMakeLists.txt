add_folder(cassava USES project PRIVATE formats)

# The linear model is compiled in, so that the default estimate needs no ONNX Runtime.
set(model_file ${PROJECT_SOURCE_DIR}/models/cassava.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${model_file})
file(READ ${model_file} model)
file(CONFIGURE OUTPUT cassava_model.inc CONTENT "R\"json(@model@)json\"\n" @ONLY)
target_include_directories(cassava PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
