//! A template's topic on the bus. A message is empty, or is a job as JSON.

use bytes::Bytes;

use crate::cluster::bus::{Bus, Subscription};
use crate::model::TemplateId;

#[derive(Clone)]
pub(super) struct Notices(pub Bus);

impl Notices {
    pub fn changed(&self, id: TemplateId) {
        self.0.publish(&topic(id), Bytes::new());
    }

    pub fn job_changed(&self, id: TemplateId, job: Vec<u8>) {
        self.0.publish(&topic(id), job.into());
    }

    pub fn subscribe(&self, id: TemplateId) -> Subscription {
        self.0.subscribe(&topic(id))
    }
}

fn topic(id: TemplateId) -> String {
    format!("template:{id}")
}
