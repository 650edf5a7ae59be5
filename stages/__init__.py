"""One thin script a DVC stage: read params and inputs, call the library, write outputs."""
