"""The SQL database: connections, transactions and the schema's migrations."""
