worker: maitred run
