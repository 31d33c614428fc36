#include "runner/seat/socket/network.h"

#include "base/files.h"
#include "runner/seat/socket/dns.h"
#include "runner/seat/socket/socket_calls.h"
#include "runner/seat/socket/upgrade.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>

enum { MOST_PAIRS = 16, MOST_EVENTS_AT_ONCE = 32 };
/* An epoll event carries one of these, or the index of a pair. */
enum { FROM_CHANNEL = MOST_PAIRS, FROM_LISTENER };

struct open_pair {
    struct socket_pair pair; /* its descriptor is -1 while the place is free */
    struct buffer request;
};

struct network {
    int epoll, channel, listener;
    struct open_pair pairs[MOST_PAIRS];
    bool was_used, saw_tls;
};

static bool watch(const struct network *network, int fd, uint32_t source, struct error *error)
{
    struct epoll_event event = {.events = EPOLLIN, .data.u32 = source};
    return epoll_ctl(network->epoll, EPOLL_CTL_ADD, fd, &event) == 0
           || fail_errno(error, "cannot watch a bot's sockets");
}

static bool unwatch(const struct network *network, int fd, struct error *error)
{
    return epoll_ctl(network->epoll, EPOLL_CTL_DEL, fd, NULL) == 0
           || fail_errno(error, "cannot stop watching a bot's socket");
}

struct network *network_create(int channel, struct error *error)
{
    struct network *network = alloc_zeroed(1, sizeof *network);
    network->channel = channel;
    network->listener = -1;
    for (size_t i = 0; i < MOST_PAIRS; i++)
        network->pairs[i].pair.fd = -1;
    network->epoll = epoll_create1(EPOLL_CLOEXEC);
    if ((network->epoll >= 0 || fail_errno(error, "cannot watch a bot's sockets"))
        && watch(network, channel, FROM_CHANNEL, error))
        return network;
    network_destroy(network);
    return NULL;
}

int network_fd(const struct network *network)
{
    return network->epoll;
}

bool network_was_used(const struct network *network)
{
    return network->was_used;
}

bool network_saw_tls(const struct network *network)
{
    return network->saw_tls;
}

static void close_pair(struct open_pair *open)
{
    fd_close(&open->pair.fd);
    buffer_free(&open->request);
}

static bool take_listener(struct network *network, struct error *error)
{
    return socket_calls_receive_listener(network->channel, &network->listener, error)
           && unwatch(network, network->channel, error)
           && (network->listener < 0 || watch(network, network->listener, FROM_LISTENER, error));
}

static bool take_call(struct network *network, struct error *error)
{
    uint32_t place = 0;
    while (place < MOST_PAIRS && network->pairs[place].pair.fd >= 0)
        place++;
    struct socket_pair pair;
    if (!socket_calls_answer(network->listener, place < MOST_PAIRS, &pair, error))
        return false;
    if (place == MOST_PAIRS || pair.fd < 0)
        return true;
    network->pairs[place].pair = pair;
    return watch(network, pair.fd, place, error);
}

/* These two return whether to keep watching the pair. */

static bool serve_datagram(struct network *network, int fd)
{
    char query[DNS_QUERY_MOST_BYTES];
    ssize_t count = recv(fd, query, sizeof query, MSG_DONTWAIT);
    if (count <= 0)
        return count < 0 && errno == EAGAIN;
    network->was_used = true;
    struct buffer response = {0};
    bool is_answered = dns_answer(query, (size_t)count, &response)
                       && send(fd, response.bytes, response.length, MSG_DONTWAIT) >= 0;
    buffer_free(&response);
    return is_answered;
}

static bool serve_stream(struct network *network, struct open_pair *open,
                         struct upgraded_stream *stream)
{
    struct buffer *request = &open->request;
    ssize_t count = recv(open->pair.fd, buffer_reserve(request, UPGRADE_MOST_BYTES),
                         UPGRADE_MOST_BYTES, MSG_DONTWAIT);
    if (count <= 0)
        return count < 0 && errno == EAGAIN;
    network->was_used = true;
    buffer_set_length(request, request->length + (size_t)count);
    struct buffer response = {0};
    struct upgrade upgrade = upgrade_read(request->bytes, request->length, &response);
    network->saw_tls |= upgrade.result == UPGRADE_TLS;
    if (upgrade.result != UPGRADE_ACCEPTED)
        return upgrade.result == UPGRADE_INCOMPLETE;
    buffer_drop_front(request, upgrade.request_bytes);
    *stream = (struct upgraded_stream){open->pair.fd, open->pair.caller, upgrade.names_player,
                                       response, *request};
    *open = (struct open_pair){.pair.fd = -1};
    return false;
}

static bool serve_pair(struct network *network, struct open_pair *open,
                       struct upgraded_stream *stream, struct error *error)
{
    int fd = open->pair.fd;
    if (open->pair.is_stream ? serve_stream(network, open, stream) : serve_datagram(network, fd))
        return true;
    /* Closing is not enough while a child that another thread is starting holds a copy. */
    bool ok = unwatch(network, fd, error);
    close_pair(open);
    return ok;
}

static bool serve_event(struct network *network, struct epoll_event event,
                        struct upgraded_stream *stream, struct error *error)
{
    if (event.data.u32 == FROM_CHANNEL)
        return take_listener(network, error);
    if (event.data.u32 != FROM_LISTENER)
        return serve_pair(network, &network->pairs[event.data.u32], stream, error);
    return event.events & EPOLLIN
               ? take_call(network, error)
               : unwatch(network, network->listener, error); /* the bot is gone */
}

bool network_serve(struct network *network, struct upgraded_stream *stream, struct error *error)
{
    *stream = (struct upgraded_stream){.fd = -1};
    for (int i = 0; i < MOST_EVENTS_AT_ONCE && stream->fd < 0; i++) {
        struct epoll_event event;
        int count = epoll_wait(network->epoll, &event, 1, 0);
        if (count <= 0)
            return count == 0 || errno == EINTR
                   || fail_errno(error, "cannot wait for a bot's sockets");
        if (!serve_event(network, event, stream, error))
            return false;
    }
    return true;
}

void network_destroy(struct network *network)
{
    if (!network)
        return;
    for (size_t i = 0; i < MOST_PAIRS; i++)
        close_pair(&network->pairs[i]);
    fd_close(&network->listener);
    fd_close(&network->epoll);
    free(network);
}
