// Found through -I.
