// Keeps a scratch host's network namespace alive, and opens sockets in it for the test, which is outside.
const { connect, createServer } = require('node:net');

process.on('message', ({ id, listen, ...address }) => {
  const handle = listen ? createServer().listen(address) : connect(address);
  handle.once(listen ? 'listening' : 'connect', () => process.send({ id }, handle, () => listen && handle.close()));
  handle.once('error', ({ message }) => process.send({ id, error: message }));
});
process.on('disconnect', () => process.exit());
process.send({ id: 0 });
