//! The `mcp-surface/1` fingerprint of an MCP server.
