"""Every panel: its name, the text on its tab, and its "module:Class". Each is built when first shown."""

PANELS = {
    "labelings": ("Labelings", "gallery:GalleryPanel"),
    "try": ("Try it", "try_it:TryItPanel"),
    "data": ("Data", "data:DataPanel"),
}
