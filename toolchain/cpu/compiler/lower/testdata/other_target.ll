; ERROR: the IR is for "nvptx64-nvidia-cuda"
target triple = "nvptx64-nvidia-cuda"
