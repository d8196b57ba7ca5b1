from .update_queue import UpdateQueue as UpdateQueue
