add_folder(cli USES project)
add_wasm_module(cli -sMAXIMUM_MEMORY=4GB)
