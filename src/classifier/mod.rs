//! The optional OpenAI-compatible model that refines what the local rules understood.
