"""A formula. Any equivalent one is right, unless a form is asked for or the question shows one."""
