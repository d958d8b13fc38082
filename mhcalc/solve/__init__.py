"""The solvers, one method a file. They return data, never text."""
