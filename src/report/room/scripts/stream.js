// Holds one stream of events for all of a browser's tabs, since a browser opens only six connections to a server.
// It runs as a shared worker or, where there is none, in the page.
"use strict";

// Calls `tell` with each event and with "offline". Returns a function that closes the stream.
function listen(tell) {
  let stream, timer;
  const open = () => {
    stream = new EventSource("/api/events");
    stream.onmessage = ({ data }) => tell(data);
    stream.onerror = () => {
      stream.close();
      tell("offline");
      timer = setTimeout(open, 2000 + 2000 * Math.random());
    };
  };
  open();
  return () => (clearTimeout(timer), stream.close());
}

if ("onconnect" in self) {
  const tabs = new Set();
  let close;
  self.onconnect = ({ ports: [tab] }) => {
    tabs.add(tab);
    // A tab's only message is that it is leaving.
    tab.onmessage = () => tabs.delete(tab);
    close ??= listen((event) => tabs.forEach((each) => each.postMessage(event)));
    tab.postMessage("changed");
  };
}
