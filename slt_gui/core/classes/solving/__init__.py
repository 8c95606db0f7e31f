"""Methods that several families of classes share."""
