"""Every panel: its name, the text on its tab, and its "module:Class". Each is built when first shown."""

PANELS = {
    "labelings": ("Labelings", "gallery:GalleryPanel"),
    "data": ("Data", "data:DataPanel"),
}
