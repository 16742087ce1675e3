"""Whether the computer is unplugged."""


def in_use() -> bool:
    """A computer that cannot tell counts as plugged in, or its backlog would wait for ever."""
    import psutil

    try:
        battery = psutil.sensors_battery()
    except (AttributeError, NotImplementedError, OSError, RuntimeError, ValueError):
        return False
    return battery is not None and battery.power_plugged is False
