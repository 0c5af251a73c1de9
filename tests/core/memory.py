import tracemalloc


def peak_memory(function, *arguments):
    """The most bytes that a call holds at once."""
    tracemalloc.start()
    try:
        function(*arguments)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
