"""Tables, arrays and other Python values, as bounded data that can leave the sandbox."""
