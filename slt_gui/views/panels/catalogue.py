"""Every panel: its name, the text on its tab, and its "module:Class". Each is built when first shown."""

PANELS = {
    "labelings": ("Labelings", "gallery:GalleryPanel"),
    "capacity": ("Capacity", "capacity:CapacityPanel"),
    "bounds": ("Bounds", "bounds:BoundsPanel"),
    "rademacher": ("Rademacher", "rademacher:RademacherPanel"),
    "srm": ("SRM", "srm:SrmPanel"),
    "compare": ("Compare", "compare:ComparePanel"),
    "truth": ("True risk", "truth:TruthPanel"),
    "learners": ("Learners", "learners:LearnersPanel"),
    "try": ("Try it", "try_it:TryItPanel"),
    "calculator": ("Calculator", "calculator:CalculatorPanel"),
    "data": ("Data", "data:DataPanel"),
}
