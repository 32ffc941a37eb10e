shale_add_layer(link USES ast)
