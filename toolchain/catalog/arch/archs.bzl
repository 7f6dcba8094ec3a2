"""The one table of AMD GPU architectures.

The text between the triple quotes is JSON, so that arch.go can embed this file and read the same data.
That file documents the fields, and clang_test.go checks them against the SDK's compiler.
"""

ARCHS = json.decode("""
{
  "gfx803": {"wave": 64, "shared_kib": 64, "features": [], "elf": 42},
  "gfx900": {"wave": 64, "shared_kib": 64, "features": ["xnack"], "elf": 44, "generic": "gfx9-generic", "products": ["MI25"]},
  "gfx902": {"wave": 64, "shared_kib": 64, "features": ["xnack"], "elf": 45, "generic": "gfx9-generic"},
  "gfx904": {"wave": 64, "shared_kib": 64, "features": ["xnack"], "elf": 46, "generic": "gfx9-generic"},
  "gfx906": {"wave": 64, "shared_kib": 64, "features": ["sramecc", "xnack"], "elf": 47, "generic": "gfx9-generic", "products": ["MI50", "MI60"]},
  "gfx908": {"wave": 64, "shared_kib": 64, "features": ["sramecc", "xnack"], "elf": 48, "products": ["MI100"]},
  "gfx909": {"wave": 64, "shared_kib": 64, "features": ["xnack"], "elf": 49, "generic": "gfx9-generic"},
  "gfx90a": {"wave": 64, "shared_kib": 64, "features": ["sramecc", "xnack"], "elf": 63, "products": ["MI200", "MI210", "MI250", "MI250X"], "default": true},
  "gfx90c": {"wave": 64, "shared_kib": 64, "features": ["xnack"], "elf": 50, "generic": "gfx9-generic"},
  "gfx940": {"wave": 64, "shared_kib": 64, "features": ["sramecc", "xnack"], "elf": 64},
  "gfx941": {"wave": 64, "shared_kib": 64, "features": ["sramecc", "xnack"], "elf": 75},
  "gfx942": {"wave": 64, "shared_kib": 64, "features": ["sramecc", "xnack"], "elf": 76, "generic": "gfx9-4-generic", "products": ["MI300", "MI300A", "MI300X", "MI325X"]},
  "gfx950": {"wave": 64, "shared_kib": 160, "features": ["sramecc", "xnack"], "elf": 79, "generic": "gfx9-4-generic", "products": ["MI350", "MI350X", "MI355X"]},
  "gfx1010": {"wave": 32, "shared_kib": 64, "features": ["xnack"], "elf": 51, "generic": "gfx10-1-generic"},
  "gfx1011": {"wave": 32, "shared_kib": 64, "features": ["xnack"], "elf": 52, "generic": "gfx10-1-generic"},
  "gfx1012": {"wave": 32, "shared_kib": 64, "features": ["xnack"], "elf": 53, "generic": "gfx10-1-generic"},
  "gfx1013": {"wave": 32, "shared_kib": 64, "features": ["xnack"], "elf": 66, "generic": "gfx10-1-generic"},
  "gfx1030": {"wave": 32, "shared_kib": 64, "features": [], "elf": 54, "generic": "gfx10-3-generic"},
  "gfx1031": {"wave": 32, "shared_kib": 64, "features": [], "elf": 55, "generic": "gfx10-3-generic"},
  "gfx1032": {"wave": 32, "shared_kib": 64, "features": [], "elf": 56, "generic": "gfx10-3-generic"},
  "gfx1033": {"wave": 32, "shared_kib": 64, "features": [], "elf": 57, "generic": "gfx10-3-generic"},
  "gfx1034": {"wave": 32, "shared_kib": 64, "features": [], "elf": 62, "generic": "gfx10-3-generic"},
  "gfx1035": {"wave": 32, "shared_kib": 64, "features": [], "elf": 61, "generic": "gfx10-3-generic"},
  "gfx1036": {"wave": 32, "shared_kib": 64, "features": [], "elf": 69, "generic": "gfx10-3-generic"},
  "gfx1100": {"wave": 32, "shared_kib": 64, "features": [], "elf": 65, "generic": "gfx11-generic"},
  "gfx1101": {"wave": 32, "shared_kib": 64, "features": [], "elf": 70, "generic": "gfx11-generic"},
  "gfx1102": {"wave": 32, "shared_kib": 64, "features": [], "elf": 71, "generic": "gfx11-generic"},
  "gfx1103": {"wave": 32, "shared_kib": 64, "features": [], "elf": 68, "generic": "gfx11-generic"},
  "gfx1150": {"wave": 32, "shared_kib": 64, "features": [], "elf": 67, "generic": "gfx11-generic"},
  "gfx1151": {"wave": 32, "shared_kib": 64, "features": [], "elf": 74, "generic": "gfx11-generic"},
  "gfx1152": {"wave": 32, "shared_kib": 64, "features": [], "elf": 85, "generic": "gfx11-generic"},
  "gfx1153": {"wave": 32, "shared_kib": 64, "features": [], "elf": 88, "generic": "gfx11-generic"},
  "gfx1200": {"wave": 32, "shared_kib": 64, "features": [], "elf": 72, "generic": "gfx12-generic"},
  "gfx1201": {"wave": 32, "shared_kib": 64, "features": [], "elf": 78, "generic": "gfx12-generic"},
  "gfx1250": {"wave": 32, "shared_kib": 320, "features": [], "elf": 73},
  "gfx1251": {"wave": 32, "shared_kib": 320, "features": [], "elf": 90},
  "gfx9-generic": {"wave": 64, "shared_kib": 64, "features": ["xnack"], "elf": 81},
  "gfx9-4-generic": {"wave": 64, "shared_kib": 64, "features": ["sramecc", "xnack"], "elf": 95},
  "gfx10-1-generic": {"wave": 32, "shared_kib": 64, "features": ["xnack"], "elf": 82},
  "gfx10-3-generic": {"wave": 32, "shared_kib": 64, "features": [], "elf": 83},
  "gfx11-generic": {"wave": 32, "shared_kib": 64, "features": [], "elf": 84},
  "gfx12-generic": {"wave": 32, "shared_kib": 64, "features": [], "elf": 89}
}
""")
