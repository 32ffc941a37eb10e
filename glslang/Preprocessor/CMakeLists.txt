shale_add_layer(preprocessor USES support)
