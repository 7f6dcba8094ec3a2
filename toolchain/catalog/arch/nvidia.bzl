"""NVIDIA's architectures. Which of them a toolkit can build for is for its nvcc to say."""

NVIDIA_ARCHS = ["sm_" + number for number in """50 52 53 60 61 62 70 72 75 80 86 87 88 89 90 90a 100 100a 100f 103 103a 103f
110 110a 110f 120 120a 120f 121 121a 121f""".replace("\n", " ").split(" ")]

def runs_on_nvidia(processor, gpu_name):
    """Tells whether code built for one of NVIDIA_ARCHS runs on a GPU.

    Programs hold PTX too, which the driver compiles for any later GPU. Code for an architecture that ends in `a`
    stays on that one, and with `f` in its family.

    Args:
        processor: such as "sm_90a".
        gpu_name: the GPU's architecture, such as "sm_90" or "gfx90a".

    Returns:
        A bool.
    """
    if not gpu_name.startswith("sm_"):
        return False
    built, has = int(processor[3:].rstrip("af")), int(gpu_name[3:])
    return has >= built and {"a": has == built, "f": has // 10 == built // 10}.get(processor[-1], True)
