"""The public interface, as docs/interface.md declares it."""
