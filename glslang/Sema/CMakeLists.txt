shale_add_layer(sema USES builtins)
