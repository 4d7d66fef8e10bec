//! Checking an image and sending it to a host.
