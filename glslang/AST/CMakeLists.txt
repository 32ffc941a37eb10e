shale_add_layer(ast USES scalar)
