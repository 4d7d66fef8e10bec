//! dev_task
