import lanes

print("right" if lanes.count() == 32 else "wrong")
