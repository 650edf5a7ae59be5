"""Work on one document after another: cached, streamed, and spread over processes or a Dask cluster."""
