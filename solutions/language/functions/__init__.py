"""The functions of the expression language. Each is one `Function`, in the module for its topic."""
