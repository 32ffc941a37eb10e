shale_add_layer(scalar USES support)
