"""Parsers, one module for each provider. Each turns a file into Arrow tables that keep the provider's terms."""
