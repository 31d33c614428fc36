#include "runner/seat/socket/socket_calls.h"

#include "base/files.h"
#include "runner/seat/process_facts.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <stdalign.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { OURS, THEIRS };

bool socket_calls_receive_listener(int channel, int *listener, struct error *error)
{
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof *listener)] = {0};
    char byte;
    struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    *listener = -1;
    if (recvmsg(channel, &message, MSG_CMSG_CLOEXEC | MSG_DONTWAIT) < 0)
        return fail_errno(error, "cannot take over a bot's sockets");
    if (message.msg_flags & MSG_CTRUNC)
        return fail(error, "cannot take over a bot's sockets: too many open files");
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (header && header->cmsg_type == SCM_RIGHTS)
        memcpy(listener, CMSG_DATA(header), sizeof *listener);
    return true;
}

/* The type of the pair that stands in for the socket; 0 if none does.
 *
 * Resolvers ask for a datagram socket that does not block. glibc uses a blocking one only to sort
 * addresses by the route to each, and aborts if that socket has no Internet address. */
static int pair_type(int family, int type)
{
    if (family != AF_INET && family != AF_INET6)
        return 0;
    if ((type & ~(SOCK_CLOEXEC | SOCK_NONBLOCK)) == SOCK_STREAM)
        return SOCK_STREAM;
    return (type & ~SOCK_CLOEXEC) == (SOCK_DGRAM | SOCK_NONBLOCK) ? SOCK_SEQPACKET : 0;
}

/* Returns what the bot's call does: a descriptor, or a negative errno. */
static int give_pair(int listener, const struct seccomp_notif *call, struct socket_pair *pair)
{
    int asked = (int)call->data.args[1], type = pair_type((int)call->data.args[0], asked), ends[2];
    if (type == 0)
        return -EAFNOSUPPORT;
    if (socketpair(AF_UNIX, type | SOCK_CLOEXEC | (asked & SOCK_NONBLOCK), 0, ends) != 0)
        return -errno;
    *pair =
        (struct socket_pair){ends[OURS], type == SOCK_STREAM, process_of_thread((pid_t)call->pid)};
    struct seccomp_notif_addfd addition = {.id = call->id,
                                           .srcfd = (uint32_t)ends[THEIRS],
                                           .newfd_flags = asked & SOCK_CLOEXEC ? O_CLOEXEC : 0};
    int fd = (int)TEMP_FAILURE_RETRY(ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &addition));
    int result = fd < 0 ? -errno : fd;
    close(ends[THEIRS]);
    return result;
}

/* ENOENT means that a signal has interrupted the call, which the bot then makes again. */
bool socket_calls_answer(int listener, bool has_room, struct socket_pair *pair, struct error *error)
{
    *pair = (struct socket_pair){.fd = -1};
    struct seccomp_notif call = {0};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0)
        return errno == ENOENT || errno == EINTR
               || fail_errno(error, "cannot read a bot's call for a socket");
    int result = has_room ? give_pair(listener, &call, pair) : -EMFILE;
    struct seccomp_notif_resp response = {
        .id = call.id, .val = result < 0 ? 0 : result, .error = result < 0 ? result : 0};
    bool is_sent = TEMP_FAILURE_RETRY(ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response)) == 0;
    bool ok =
        is_sent || errno == ENOENT || fail_errno(error, "cannot answer a bot's call for a socket");
    if (!is_sent || result < 0)
        fd_close(&pair->fd);
    return ok;
}
