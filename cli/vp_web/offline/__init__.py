"""The offline app: `vp_app.api` in a browser's workers. Only `browser` needs to be in one."""
