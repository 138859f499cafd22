//! One thread for work that another program can hold up.

use std::sync::OnceLock;

use crossbeam_channel::{Receiver, Sender, bounded};

type Job = Box<dyn FnOnce() + Send>;

/// It runs one job while at most one waits: a newer job replaces that one. So nothing piles up behind
/// a job that is stuck. The thread starts with the first job.
pub(in crate::platform) struct Worker(OnceLock<(Sender<Job>, Receiver<Job>)>);

impl Worker {
    pub const fn new() -> Worker {
        Worker(OnceLock::new())
    }

    pub fn start<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Receiver<T> {
        let (jobs, waiting) = self.0.get_or_init(|| {
            let (jobs, waiting) = bounded::<Job>(1);
            let work = waiting.clone();
            let thread = std::thread::Builder::new().name("allegretto-clip".into());
            // With no thread, every job is one that is never answered.
            let _ = thread.spawn(move || work.into_iter().for_each(|job| job()));
            (jobs, waiting)
        });
        let (answer, result) = bounded(1);
        let _ = waiting.try_recv();
        let _ = jobs.try_send(Box::new(move || drop(answer.send(job()))));
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn behind_a_stuck_job_only_the_newest_waits() {
        let worker = Worker::new();
        let ((begin, begun), (release, released)) = (bounded(0), bounded(0));
        let stuck = worker.start(move || begin.send(()).is_ok() && released.recv().is_ok());
        begun.recv().unwrap();
        let later: Vec<_> = (0..100).map(|number| worker.start(move || number)).collect();
        release.send(()).unwrap();
        assert_eq!(stuck.recv(), Ok(true));
        assert_eq!(Vec::from_iter(later.iter().flat_map(Receiver::recv)), [99]);
    }
}
