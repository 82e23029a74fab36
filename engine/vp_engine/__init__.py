"""The rules, the log and the analysis behind vp. Plugins import `vp_engine.api` alone."""
