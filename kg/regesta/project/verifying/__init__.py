"""The checks of `verify`. Each gives faults, and changes nothing."""
