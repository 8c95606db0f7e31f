"""Teaching with the window: lessons, presenting, hand-outs and classes of one's own."""
