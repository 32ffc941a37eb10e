shale_add_layer(lint USES ast)
